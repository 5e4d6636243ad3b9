import { Fragment, type ReactNode, useMemo, useState } from "react";
import { Button } from "../ui/button.tsx";

const LINK = /(https?:\/\/[^\s<>"]{0,2000}[^\s<>".,;:!?'’)\]])/;
const ORIGINAL = /^\s*(-{3,}\s*Original Message\s*-{3,}|_{30,})\s*$/i;
const MAX_QUOTE_DEPTH = 8;
/** More than this is laid out only when asked for. */
const FIRST_CHARACTERS = 200_000;

/** The sender's own lines, and the history that follows them. */
function splitHistory(lines: readonly string[]): [own: string[], history: string[]] {
  let start = lines.findIndex((line) => ORIGINAL.test(line));
  if (start < 0) {
    start = lines.findLastIndex((line) => /^[^>]/.test(line) && line.trim() !== "") + 1;
    if (start === lines.length) return [[...lines], []];
    // The attribution may have been wrapped.
    if (/:\s*$/.test(lines[start - 1] ?? "")) start -= /^On /.test(lines[start - 2] ?? "") ? 2 : 1;
  }
  const own = lines.slice(0, start);
  return own.join("").trim() === "" ? [[...lines], []] : [own, lines.slice(start)];
}

export function TextBody({ text, foldsQuote = false }: { text: string; foldsQuote?: boolean }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const isCut = !isWhole && text.length > FIRST_CHARACTERS;
  const content = useMemo(() => {
    const lines = (isCut ? text.slice(0, FIRST_CHARACTERS) : text).trimEnd().split(/\r?\n/);
    const [own, history] = foldsQuote ? splitHistory(lines) : [lines, []];
    return (
      <>
        {blocksOf(own, 0)}
        {history.length > 0 && (
          <details>
            <summary>Quoted text</summary>
            {blocksOf(history, 0)}
          </details>
        )}
      </>
    );
  }, [text, foldsQuote, isCut]);
  return (
    <div className="text-body">
      {content}
      {isCut && <Button onClick={() => setWhole(true)}>Show the rest</Button>}
    </div>
  );
}

function blocksOf(lines: readonly string[], depth: number): ReactNode[] {
  const runs: { at: number; isQuoted: boolean; lines: string[] }[] = [];
  for (const [at, line] of lines.entries()) {
    const isQuoted = depth < MAX_QUOTE_DEPTH && line.startsWith(">");
    if (runs.at(-1)?.isQuoted !== isQuoted) runs.push({ at, isQuoted, lines: [] });
    runs.at(-1)?.lines.push(isQuoted ? line.replace(/^> ?/, "") : line);
  }
  return runs.map(({ at, isQuoted, lines }) =>
    isQuoted ? (
      <blockquote key={at}>{blocksOf(lines, depth + 1)}</blockquote>
    ) : (
      <p key={at}>{linked(lines.join("\n").trimEnd())}</p>
    ),
  );
}

export function linked(text: string): ReactNode[] {
  return text.split(LINK).map((part, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: parts have no identity but their place
    <Fragment key={index}>
      {index % 2 === 0 ? (
        part
      ) : (
        <a href={part} target="_blank" rel="noopener noreferrer">
          {part}
        </a>
      )}
    </Fragment>
  ));
}
