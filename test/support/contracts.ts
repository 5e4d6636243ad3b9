// Every response and frame that a test sees is checked against the committed documents.
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";

const read = (name) => JSON.parse(readFileSync(new URL(`../../${name}`, import.meta.url), "utf8"));
export const openapi = read("openapi.json");
export const asyncapi = read("asyncapi.json");

const ajv = formats(new Ajv2020({ strict: false, validateSchema: false }));
ajv.addSchema(openapi, "openapi").addSchema(asyncapi, "asyncapi");

function check(document, pointer, value, what) {
  const escaped = pointer.map((part) => encodeURIComponent(String(part).replaceAll("/", "~1")));
  const validate = ajv.getSchema(`${document}#/${escaped.join("/")}`);
  if (!validate) throw new Error(`${what} is not in ${document}.json`);
  if (!validate(value)) throw new Error(`${what} breaks ${document}.json: ${ajv.errorsText(validate.errors)}`);
}

const templates = Object.keys(openapi.paths).map((path) => [
  path,
  new RegExp(`^${path.replace(/\{\w+\}/g, "[^/]+")}$`),
]);

export function checkResponse(method, url, status, contentType, body) {
  const { pathname } = new URL(url);
  const what = `The ${status} from ${method} ${pathname}`;
  if (status >= 400) return check("openapi", ["components", "schemas", "ApiErrorBody"], body, what);
  const verb = method.toLowerCase();
  const [path] = templates.find(([template, pattern]) => pattern.test(pathname) && openapi.paths[template][verb]) ?? [];
  const response = openapi.paths[path]?.[verb].responses[status];
  if (!response) throw new Error(`${what} is not in openapi.json`);
  if (!response.content?.["application/json"]) return;
  if (!contentType?.startsWith("application/json")) throw new Error(`${what} is not JSON`);
  check("openapi", ["paths", path, verb, "responses", status, "content", "application/json", "schema"], body, what);
}

export function checkFrame({ name, data }) {
  check("asyncapi", ["components", "messages", name ?? data.topic, "payload"], data, `The frame ${name ?? data.topic}`);
}
