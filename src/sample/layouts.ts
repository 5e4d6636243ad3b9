import { landscape } from "./attachments.ts";
import type { Letter, Person } from "./letter.ts";

export type Brand = Person & { readonly colour: string; readonly site: string };
type Story = readonly [heading: string, text: string];
type Body = Pick<Letter, "from" | "text" | "html" | "attachments" | "headers">;

export function brand(name: string, address: string, colour: string): Brand {
  return { name, address, colour, site: `https://${address.split("@")[1]}` };
}

/** `view` picks the picture at the top. */
export function newsletter(from: Brand, view: number, title: string, stories: readonly Story[]): Body {
  const unsubscribe = `${from.site}/unsubscribe`;
  const cid = `banner-${view}@${new URL(from.site).host}`;
  const banner = `<img src="cid:${cid}" alt="Hills at sunrise" width="600" style="display:block;width:100%;height:auto">`;
  const sections = stories.map(
    ([heading, text]) =>
      `<h2 style="margin:24px 0 6px;font-size:18px;color:${from.colour}">${heading}</h2><p style="margin:0">${text}</p>`,
  );
  const footer = `You subscribed to ${from.name}. <a href="${unsubscribe}" style="color:#5b6470">Unsubscribe</a>`;
  return {
    from,
    text: [title, ...stories.flat(), `Unsubscribe: ${unsubscribe}`].join("\n\n"),
    html: page(from, title, sections.join("") + button(from, "Read on the web"), footer, banner),
    attachments: [{ filename: "banner.png", content: landscape(view), cid }],
    headers: { "List-Unsubscribe": `<${unsubscribe}>`, "List-Unsubscribe-Post": "List-Unsubscribe=One-Click" },
  };
}

export function receipt(
  from: Brand,
  title: string,
  note: string,
  items: readonly (readonly [string, pounds: number])[],
): Body {
  const total = items.reduce((sum, [, pounds]) => sum + pounds, 0);
  const lines = [...items, ["Total", total] as const].map(([item, pounds]) => [item, `£${pounds.toFixed(2)}`]);
  const rows = lines.map(([item, price], index) => {
    const style = `padding:10px 0;border-top:1px solid #e3e6ea;font-weight:${index === items.length ? 700 : 400}`;
    return `<tr><td style="${style}">${item}</td><td align="right" style="${style}">${price}</td></tr>`;
  });
  const table = `<table width="100%" cellspacing="0" cellpadding="0">${rows.join("")}</table>`;
  return {
    from,
    text: [title, note, lines.map((line) => line.join(": ")).join("\n")].join("\n\n"),
    html: page(
      from,
      title,
      `<p>${note}</p>${table}${button(from, "View your order")}`,
      "Paid with the card ending in 4417.",
    ),
  };
}

export function notice(from: Brand, title: string, note: string, action: string): Body {
  return {
    from,
    text: `${title}\n\n${note}\n\n${action}: ${from.site}`,
    html: page(from, title, `<p>${note}</p>${button(from, action)}`, `Sent automatically by ${from.name}.`),
  };
}

function button({ site, colour }: Brand, label: string): string {
  const style = `display:inline-block;padding:10px 20px;border-radius:6px;background-color:${colour};color:#ffffff;font-weight:600;text-decoration:none`;
  return `<p style="margin:28px 0 0"><a href="${site}" style="${style}">${label}</a></p>`;
}

function page({ name, colour }: Brand, title: string, content: string, footer: string, banner = ""): string {
  return `<!doctype html>
<html lang="en"><body style="margin:0">
<div style="padding:24px 12px;background-color:#f3f4f6;color:#1f2933;font-family:Helvetica,Arial,sans-serif;font-size:16px;line-height:1.55">
<div style="max-width:600px;margin:0 auto;background-color:#ffffff">
<div style="padding:16px 32px;background-color:${colour};color:#ffffff;font-weight:700;letter-spacing:1px">${name}</div>
${banner}
<div style="padding:28px 32px 32px">
<h1 style="margin:0;font-family:Georgia,serif;font-size:26px;line-height:1.25">${title}</h1>
${content}
</div></div>
<p style="text-align:center;font-size:13px;color:#5b6470">${footer}</p>
</div></body></html>`;
}
