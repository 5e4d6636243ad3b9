export const SECRET_KEY = "the key of the format fixtures, which protects nothing";

/** The database, and what the daemon that wrote it answered. */
export const fixtureFiles = (version) => ({
  database: new URL(`format-${version}.db.gz`, import.meta.url),
  answers: new URL(`format-${version}.ndjson`, import.meta.url),
});
