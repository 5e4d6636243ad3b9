import { ApiError } from "../model/errors.ts";
import { MAX_MESSAGE_BYTES } from "../model/limits.ts";

export function tooLargeToDownload(): ApiError {
  const message = `The message is over ${MAX_MESSAGE_BYTES / 2 ** 20} MB, so only its text is available here.`;
  return new ApiError("too_large", message);
}
