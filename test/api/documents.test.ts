import { Parser } from "@asyncapi/parser";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { expect, onTestFinished, test } from "vitest";
import { declareApi } from "../../dist/api/index.js";
import { Topic } from "../../dist/model/events.js";
import { apiClient } from "../support/api.ts";
import { asyncapi, checkFrame, openapi } from "../support/contracts.ts";
import { startTestDaemon } from "../support/daemon.ts";

const asJson = (value) => JSON.parse(JSON.stringify(value));
const operations = Object.values(openapi.paths).flatMap((methods) => Object.values(methods));

test("generated-openapi-source: the served, generated and committed documents are equal", async () => {
  const daemon = await startTestDaemon();
  onTestFinished(() => daemon.stop());
  const { documents } = declareApi();
  for (const [name, committed] of Object.entries({ openapi, asyncapi })) {
    expect(asJson(documents[name]())).toEqual(committed);
    expect(await apiClient(daemon.url).get(`/${name}.json`)).toEqual(committed);
  }
});

test("asyncapi-topic-check: its topics are the domain's, and a schema named in both documents is the same", () => {
  const events = Object.values(asyncapi.components.messages).filter((message) => message["x-frame"] === "event");
  expect(events.map(({ name }) => name).sort()).toEqual([...Topic.enum].sort());
  const shared = Object.keys(asyncapi.components.schemas).filter((name) => name in openapi.components.schemas);
  expect(shared).toEqual(expect.arrayContaining(["MessageSummaryState", "MailboxState", "MutationState"]));
  for (const name of shared) expect(asyncapi.components.schemas[name], name).toEqual(openapi.components.schemas[name]);
});

test("both documents pass an outside validator, which has nothing to fetch", async () => {
  expect(JSON.stringify([openapi, asyncapi])).not.toMatch(/"\$ref":"[^#]/);
  expect(await new Validator().validate(asJson(openapi))).toEqual({ valid: true });
  const { document, diagnostics } = await new Parser().parse(JSON.stringify(asyncapi));
  const WARNING = 1;
  expect(diagnostics.filter(({ severity }) => severity <= WARNING)).toEqual([]);
  expect(document.version()).toMatch(/^3\./);
});

test("every operation has an id of its own, a description, and examples that fit their schemas", () => {
  const ajv = formats(new Ajv2020({ strict: false, validateSchema: false })).addSchema(openapi, "openapi");
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  for (const { operationId, summary, description, parameters = [], requestBody, responses } of operations) {
    expect([summary, description], operationId).toEqual([expect.stringMatching(/\w/), expect.stringMatching(/\.$/)]);
    const bodies = [requestBody, ...Object.values({ ...responses, default: openapi.components.responses.Error })];
    const contents = bodies.flatMap((body) => Object.values(body?.content ?? {}));
    for (const { schema, example } of [...contents, ...parameters.filter((parameter) => parameter.in === "path")]) {
      const rooted = JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"openapi#/'));
      expect(example !== undefined && ajv.validate(rooted, example), `${operationId}: ${ajv.errorsText()}`).toBe(true);
    }
  }
});

test("every frame has an example that fits its schema", () => {
  for (const { name, examples } of Object.values(asyncapi.components.messages))
    expect(() => checkFrame({ name, data: examples[0].payload })).not.toThrow();
});

test("the schemas that clients rely on are there by name", () => {
  const names = `AccountState Address ApiErrorBody ConversationEnvelope ConversationRef ConversationView DomainEvent
    MailboxState MessageChangeAssertion MessageDetailState MessageSummaryState MutationState QueryPage QueryScope`;
  expect(Object.keys(openapi.components.schemas)).toEqual(expect.arrayContaining(names.split(/\s+/)));
});
