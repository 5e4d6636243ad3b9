const SERVICES = ["accounts", "sync", "outbox", "feed", "access", "automation"];

// What other layers may see of a folder whose remaining files are its own business.
const STATE_PROXY = "src/state/(index|large-buffers)\\.ts$";
const PROVIDER_INTERFACE = "src/providers/[^/]+$";
const RUNTIME_CONTRACT = "src/runtime/contract(\\.ts$|/)";

const folders = (...names) => names.map((name) => `src/${name}/`);

/** What each folder may import, besides itself and the model. */
const MAY_IMPORT = {
  "src/model/": [],
  "src/query/": [],
  "src/mime/": [],
  "src/sample/": [],
  "src/store/": folders("query"),
  "src/state/": folders("store", "query"),
  "src/providers/": folders("mime"),
  ...Object.fromEntries(
    folders(...SERVICES).map((service) => [
      service,
      [STATE_PROXY, PROVIDER_INTERFACE, ...folders("mime", ...SERVICES)],
    ]),
  ),
  "src/runtime/": [STATE_PROXY, ...folders("sample", ...SERVICES)],
  "src/api/": [RUNTIME_CONTRACT],
  "src/client/": [],
  "src/mcp/": folders("client"),
  "web/": folders("client"),
  "src/cli/": folders("client", "mcp", "server"),
  "src/server/": [
    ...folders("api", "runtime", "mcp", "client"),
    "src/(store/backup|accounts/network|cli/daemon/transport)\\.ts$",
  ],
};

const atStart = (paths) => paths.map((path) => `^${path}`);

const rules = [
  ...Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
    name: `imports-of-${folder.split("/").at(-2)}`,
    from: { path: `^${folder}` },
    to: { path: "^(src|web|test|bench)/", pathNot: atStart([folder, "src/model/", ...allowed]) },
  })),
  {
    name: "every-folder-has-a-rule",
    from: { path: "^src/", pathNot: atStart(Object.keys(MAY_IMPORT)) },
    to: {},
  },
  {
    name: "cli-loads-server-and-mcp-lazily",
    from: { path: "^src/cli/" },
    to: { path: atStart(folders("mcp", "server")), dynamic: false, dependencyTypesNot: ["type-only"] },
  },
  {
    name: "model-and-client-run-in-browsers",
    from: { path: atStart(folders("model", "client")) },
    to: { dependencyTypes: ["core"] },
  },
  { name: "no-cycles", from: {}, to: { circular: true } },
  {
    name: "no-cycles-between-services",
    scope: "folder",
    from: { path: `^src/(${SERVICES.join("|")})$` },
    to: { circular: true },
  },
];

module.exports = {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    exclude: { path: ["node_modules", "\\.test\\.ts$"] },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
