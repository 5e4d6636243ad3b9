/**
 * A sender's HTML, behind three walls: the daemon's sanitizer, a sandbox without scripts or forms, and a policy that
 * loads nothing. The app fills and measures the frame from outside.
 */
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useState } from "react";
import { FRAME_SANDBOX, framePolicy, REMOTE_FRAME_PATH } from "../../src/model/mail-frame.ts";
import { onKeyDown } from "../commands/bindings.ts";
import { cidAddresses } from "./content.ts";
import { hasOwnColours, mailDocument, placeInlineImage } from "./mail-document.ts";

type Props = {
  html: string;
  title: string;
  /** By Content-ID. */
  inlineImages: ReadonlyMap<string, () => Promise<Blob>>;
  foldsQuote?: boolean;
  loadsRemote?: boolean;
  onMailto?: (url: string) => void;
};

const EMPTY_PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${framePolicy("data: blob:")}">`;
const MAX_HEIGHT = 200_000;
const MIN_ZOOM = 0.5;
/** A sender's animation can change the height for ever. */
const MAX_FITS_PER_SECOND = 20;

export function MailFrame(props: Props): ReactNode {
  return <Frame key={String(props.loadsRemote)} {...props} />;
}

function Frame({ html, title, inlineImages, foldsQuote = false, loadsRemote = false, onMailto }: Props): ReactNode {
  const [loaded, setLoaded] = useState<{ frame: HTMLIFrameElement; page: Document } | null>(null);

  const onClick = useEffectEvent((event: MouseEvent): void => {
    const href = (event.target as Element).closest("a, area")?.getAttribute("href");
    if (!href || !/^mailto:/i.test(href) || !onMailto) return;
    event.preventDefault();
    onMailto(href);
  });

  useLayoutEffect(() => {
    if (!loaded) return;
    const { frame, page } = loaded;
    page.documentElement.replaceWith(page.adoptNode(mailDocument(html, { foldsQuote, loadsRemote }).documentElement));
    const listening = new AbortController();
    page.addEventListener("keydown", onKeyDown, listening);
    page.addEventListener("click", onClick, listening);
    frame.parentElement?.style.setProperty("--paper", paperOf(page));
    keepFitted(frame, page, listening.signal);
    return () => listening.abort();
  }, [loaded, html, foldsQuote, loadsRemote]);

  const readImages = useEffectEvent(() => inlineImages);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the effect above has put in a new document
  useEffect(() => {
    if (!loaded) return;
    let urls: string[] | null = [];
    for (const [contentId, read] of readImages()) {
      read().then(
        (blob) => {
          if (!urls) return;
          const url = URL.createObjectURL(blob);
          urls.push(url);
          placeInlineImage(loaded.page, cidAddresses(contentId), url);
        },
        // With no address, the image shows its description.
        () => placeInlineImage(loaded.page, cidAddresses(contentId), "data:,"),
      );
    }
    return () => {
      for (const url of urls ?? []) URL.revokeObjectURL(url);
      urls = null;
    };
  }, [loaded, html, foldsQuote]);

  return (
    <div className="mail-frame" data-paper={hasOwnColours(html) || undefined}>
      <iframe
        title={title}
        sandbox={FRAME_SANDBOX}
        referrerPolicy="no-referrer"
        {...(loadsRemote ? { src: REMOTE_FRAME_PATH } : { srcDoc: EMPTY_PAGE })}
        onLoad={({ currentTarget: frame }) =>
          setLoaded(frame.contentDocument && { frame, page: frame.contentDocument })
        }
      />
    </div>
  );
}

/** The colour that fills the mail, for the margin around it. */
function paperOf({ body, documentElement }: Document): string {
  const [only, another] = [...body.querySelectorAll<HTMLElement>(":scope > *")].filter(
    ({ offsetHeight }) => offsetHeight > 1,
  );
  const fills = only && !another && only.offsetWidth >= body.offsetWidth && only.offsetHeight >= body.offsetHeight - 1;
  const colours = [...(fills ? [only] : []), body, documentElement].map(
    (element) => getComputedStyle(element).backgroundColor,
  );
  return colours.find((colour) => colour.startsWith("rgb(")) ?? "#fff";
}

/** Makes the frame as tall as its content, and shrinks content that is too wide for it. */
function keepFitted(frame: HTMLIFrameElement, page: Document, signal: AbortSignal): void {
  const root = page.documentElement;
  let width = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const measure = (): void => {
    timer = undefined;
    if (frame.clientWidth !== width) {
      width = frame.clientWidth;
      page.body.style.zoom = "";
      if (root.scrollWidth > width) page.body.style.zoom = String(Math.max(MIN_ZOOM, width / (root.scrollWidth + 1)));
    }
    const scrollbar = (page.defaultView?.innerHeight ?? 0) - root.clientHeight;
    const height = Math.ceil(
      Math.max(root.offsetHeight, page.body.scrollHeight * Number(page.body.style.zoom || 1)) + scrollbar,
    );
    frame.style.height = `${Math.min(height, MAX_HEIGHT)}px`;
    if (height > MAX_HEIGHT) root.style.setProperty("overflow-y", "auto", "important");
  };
  const measureSoon = (): void => {
    timer ??= setTimeout(measure, 1000 / MAX_FITS_PER_SECOND);
  };
  const observer = new ResizeObserver(measureSoon);
  observer.observe(root);
  // An image that has come may be wider than the frame.
  page.addEventListener(
    "load",
    () => {
      width = 0;
      measureSoon();
    },
    { capture: true, signal },
  );
  signal.addEventListener("abort", () => {
    observer.disconnect();
    clearTimeout(timer);
  });
  measure();
}
