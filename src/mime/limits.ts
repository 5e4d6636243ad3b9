/** Levels of multiparts inside one another. */
export const MAX_MIME_DEPTH = 100;
export const MAX_MIME_PARTS = 5000;
/** For the headers of all parts together. postal-mime counts a line as at least 64 bytes. */
export const MAX_HEADER_BYTES = 2 * 1024 * 1024;
export const MAX_REFERENCES = 500;
/** Deeper elements become siblings, as they do in a browser. */
export const MAX_HTML_DEPTH = 256;
/** For one style element or attribute. */
export const MAX_CSS_LENGTH = 512 * 1024;
