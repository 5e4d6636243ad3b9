import { TextDecoder } from "@exodus/bytes/encoding.js";

// postal-mime decodes with the global. Node 20's own garbles Windows-1252 and lacks CP949.
Object.assign(globalThis, { TextDecoder });
