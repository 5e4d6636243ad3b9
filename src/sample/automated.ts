import { pdf } from "./attachments.ts";
import { brand, newsletter, notice, receipt } from "./layouts.ts";
import { days, type Thread, thread } from "./letter.ts";

const CONTOUR = brand("The Contour", "letters@contour.example", "#1c5a4e");
const PANTRY = brand("Slow Pantry", "hello@slowpantry.example", "#a4461f");
const RAIL = brand("Northline Rail", "tickets@northline.example", "#1d3f8f");
const BOOKS = brand("Marginalia Books", "orders@marginalia.example", "#6b2d5c");
const HOSTING = brand("Tern Hosting", "billing@tern.example", "#0b6177");
const LIBRARY = brand("Quayside Library", "loans@quayside.example", "#46522a");

export function automatedMail(): Thread[] {
  return [
    thread("Inbox", "The Contour: the art of leaving things out", {
      hoursAgo: 4.5,
      unread: true,
      ...newsletter(CONTOUR, 2, "The art of leaving things out", [
        [
          "One map, forty drafts",
          "A good walking map is mostly deletions. We follow one from a crowded survey to a sheet that you can read in the rain.",
        ],
        [
          "Why hills are lit from the north-west",
          "The sun seldom shines from there, yet light a relief map from the south and most readers see its valleys as ridges.",
        ],
        ["A walk for the weekend", "Nine kilometres, two stiles and a café that lets muddy dogs in."],
      ]),
    }),
    thread("Newsletters", "The Contour: islands that never were", {
      hoursAgo: days(7.2),
      ...newsletter(CONTOUR, 3, "Islands that never were", [
        [
          "Copied for centuries",
          "A bank of fog, a tired navigator and a trusting engraver were all it took to put land in an empty sea.",
        ],
        [
          "From your letters",
          "Eleven of you wrote to defend the folding map. Nobody could explain how to fold it back.",
        ],
      ]),
    }),
    thread("Newsletters", "The Contour: lettering a river", {
      hoursAgo: days(14.2),
      ...newsletter(CONTOUR, 4, "Lettering a river", [
        [
          "Go with the flow",
          "Water takes italics, and a name should bend less than the river does. We show five ways to get round a meander.",
        ],
        ["In the toolbox", "A pencil, tracing paper, and the habit of stepping back two metres."],
      ]),
    }),
    thread("Newsletters", "Three suppers from one pot of beans", {
      hoursAgo: days(2.4),
      unread: true,
      ...newsletter(PANTRY, 5, "One pot, three suppers", [
        ["Tonight", "White beans in their broth, with olive oil and toast rubbed with garlic."],
        ["Tomorrow", "Fry them with sage until their skins crackle, and put an egg on top."],
        ["The day after", "Whatever is left becomes soup. It always does."],
      ]),
    }),
    thread("Inbox", "Your tickets to Glenmoor (NL-48213)", {
      hoursAgo: days(3.9),
      keywords: ["$flagged", "travel"],
      ...receipt(
        RAIL,
        "You're going to Glenmoor",
        "The train leaves Quayside at 08:42. Your seats are 31 and 32 in coach C.",
        [
          ["2 off-peak returns", 86.4],
          ["2 bicycle spaces", 7],
        ],
      ),
      attachments: [
        {
          filename: "tickets-NL-48213.pdf",
          content: pdf("Northline Rail", [
            "Booking NL-48213",
            "Quayside 08:42 to Glenmoor 11:17",
            "Coach C, seats 31 and 32",
          ]),
        },
      ],
    }),
    thread("Receipts", "Order 7731 confirmed", {
      hoursAgo: days(8.3),
      ...receipt(BOOKS, "Thank you, Robin", "We are wrapping your books now.", [
        ["A Field Guide to Estuaries", 18.99],
        ["Letters on Stone", 24],
        ["Delivery", 3.2],
      ]),
    }),
    thread("Archive", "Order 7731 is on its way", {
      hoursAgo: days(6.6),
      ...notice(
        BOOKS,
        "Your books have left the shop",
        "They should arrive within two days, and will fit through a letterbox.",
        "Track the parcel",
      ),
    }),
    ...[2.2, 32.2].map((age, index) =>
      thread("Receipts", `Receipt ${2087 - index} for fernway.example`, {
        hoursAgo: days(age),
        keywords: ["expenses"],
        ...receipt(HOSTING, "Payment received", "Here is your monthly receipt. There is nothing that you need to do.", [
          ["Small server", 12],
          ["Backups", 2.5],
          ["VAT", 2.9],
        ]),
      }),
    ),
    thread("Inbox", "Your reservation is ready to collect", {
      hoursAgo: 19,
      ...notice(
        LIBRARY,
        "It's on the shelf",
        "We will keep “A History of Lighthouses” at the front desk for seven days.",
        "See your loans",
      ),
    }),
    thread("Trash", "Last chance: 10% off notebooks", {
      hoursAgo: days(18),
      ...notice(
        BOOKS,
        "One more notebook can't hurt",
        "Dotted, squared or plain, all are 10% off until midnight.",
        "Browse notebooks",
      ),
    }),
  ];
}
