export { ApiError } from "../model/errors.ts";
export { type Client, type ClientOptions, ConnectionError, createClient, type Schemas } from "./http.ts";
export { narrowToken } from "./narrow-token.ts";
