import type { Person } from "./letter.ts";

export const OWNER: Person = { name: "Robin Ashford", address: "robin@fernway.example" };

export const PRIYA: Person = { name: "Priya Raman", address: "priya@fernway.example" };
export const TOMAS: Person = { name: "Tomás Oliveira", address: "tomas@fernway.example" };
export const HANNAH: Person = { name: "Hannah Okafor", address: "h.okafor@harbourtrust.example" };
export const JUNE: Person = { name: "June Ashford", address: "june.ashford@example.net" };
export const SAM: Person = { name: "Sam Whitlock", address: "sam.whitlock@example.org" };
