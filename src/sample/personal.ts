import { landscape, pdf } from "./attachments.ts";
import { days, type Thread, thread } from "./letter.ts";
import { JUNE, OWNER, SAM } from "./people.ts";

const CHOIR = { name: "Maggie Doyle", address: "maggie@quaychoir.example" };
const AGENT = { name: "Alder Lettings", address: "repairs@alder.example" };

export function personalMail(): Thread[] {
  return [
    thread(
      "Inbox",
      "Cabin weekend?",
      {
        from: SAM,
        hoursAgo: days(4.2),
        text: "The cabin is free on the last weekend of next month. This is the view from the porch. Tell me you can say no to that.",
        html: '<p>The cabin is free on the last weekend of next month. This is the view from the porch:</p><p><img src="cid:porch@example.org" alt="Hills at sunrise" style="max-width:100%"></p><p>Tell me you can say no to <em>that</em>.</p>',
        attachments: [{ filename: "porch.png", content: landscape(1), cid: "porch@example.org" }],
      },
      { from: OWNER, hoursAgo: days(4.1), text: "I cannot. I'll book the train if you handle the food." },
      {
        from: SAM,
        hoursAgo: 6,
        unread: true,
        text: "Deal 🎉 Bring boots. And a map, if you know anyone who makes those.",
      },
    ),
    thread(
      "Inbox",
      "Grandma's apple cake",
      {
        from: OWNER,
        to: [JUNE],
        hoursAgo: days(9),
        text: "Mum, do you still have the recipe? Mine came out like a paving slab.",
      },
      {
        from: JUNE,
        hoursAgo: days(8.8),
        keywords: ["$flagged", "recipes"],
        text: "Of course I do.\n\n  4 sharp apples\n  225 g self-raising flour\n  150 g butter\n  150 g brown sugar\n  3 eggs\n  more cinnamon than seems wise\n\nFifty minutes at 180 °C, and stop opening the oven door.\n\nLove, Mum x",
      },
    ),
    thread("Inbox", "Boiler service at 14 Chandler Row", {
      from: AGENT,
      hoursAgo: 53,
      keywords: ["to do"],
      text: "Dear Robin,\n\nThe annual boiler service is due. Please reply with a morning that suits you. Last year's certificate is attached for your records.\n\nAlder Lettings",
      attachments: [
        {
          filename: "Gas safety certificate.pdf",
          content: pdf("Gas safety certificate", ["14 Chandler Row", "Combination boiler (kitchen): passed"]),
        },
      ],
    }),
    thread(
      "Archive",
      "You left your scarf",
      { from: SAM, hoursAgo: days(23), text: "The green one. The cat has claimed it, so be quick." },
      { from: OWNER, hoursAgo: days(22.9), text: "Tell the cat I'm prepared to negotiate." },
    ),
    thread(
      "Archive",
      "Choir: extra rehearsal",
      {
        from: CHOIR,
        to: [OWNER, SAM],
        hoursAgo: days(27),
        text: "Dear all,\n\nWe need one more rehearsal before the concert, mainly for the page turn that the tenors keep treating as a rest. Who can come an hour early?\n\nMaggie",
      },
      { from: OWNER, cc: [SAM], hoursAgo: days(26.9), text: "I'll be there, with a pencil." },
      {
        from: SAM,
        to: [OWNER, CHOIR],
        hoursAgo: days(26.1),
        text: "On behalf of the tenors: it was an artistic choice. See you there.",
      },
    ),
    thread(
      "Archive",
      "Spare key",
      {
        from: JUNE,
        hoursAgo: days(21),
        text: "Watered your plants and put the key back. The fern is past saving, I'm afraid.\n\nMum x",
      },
      {
        from: OWNER,
        hoursAgo: days(20.95),
        text: "Thank you! Please don't tell anyone. The company is named after it.",
      },
    ),
    thread("Junk", "FINAL NOTICE: your parcel is being held", {
      from: { name: "Delivery Department", address: "notice@parcel-fees.example" },
      hoursAgo: 14,
      unread: true,
      text: "Dear costumer, we could not deliver you're parcel. Pay 1.99 within 24 hours: https://parcel-fees.example/pay",
    }),
    thread("Junk", "Congratulations!!! You have been selected", {
      from: { name: "Prize Office", address: "winner@lucky-draw.example" },
      hoursAgo: days(3.3),
      unread: true,
      text: "Your address has won 2,500,000 in a lottery that you did not enter. Reply with your bank details to claim.",
    }),
    thread("Junk", "First page of every search engine, guaranteed", {
      from: { name: "Rank Rocket", address: "sales@rank-rocket.example" },
      hoursAgo: days(11),
      text: "Hello {first_name}, I was looking at your website and was very impressed by {product}.",
    }),
    thread("Trash", "Automatic reply: Paper samples", {
      from: { name: "Millbrook Paper", address: "orders@millbrook.example" },
      hoursAgo: days(7),
      text: "We are closed for stocktaking and will answer your message next week.",
      headers: { "Auto-Submitted": "auto-replied" },
    }),
    thread("Trash", "How did we do?", {
      from: AGENT,
      hoursAgo: days(13),
      text: "You recently reported a dripping tap. On a scale of 1 to 10, how likely are you to recommend the experience to a friend?",
    }),
  ];
}
