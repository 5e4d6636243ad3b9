import { invitation, pdf } from "./attachments.ts";
import { days, type Letter, type Thread, thread } from "./letter.ts";
import { HANNAH, OWNER, PRIYA, TOMAS } from "./people.ts";

const SURVEY = `section,length_km,surface,step_free,signs_missing
Old Quay to Lighthouse,2.4,paved,yes,0
Lighthouse to Gull Point,3.1,gravel,yes,2
Gull Point to Salt Marsh,4.7,boardwalk,no,5
Salt Marsh to Ferry,1.8,paved,yes,1
`;

const LIST = { name: "Open Maps", address: "open-maps@lists.example.org" };
const INGRID = { name: "Ingrid Solberg", address: "ingrid@example.net" };
const KWAME = { name: "Kwame Mensah", address: "kwame@example.com" };

function post(letter: Letter): Letter {
  const headers = {
    "List-Id": "Open Maps discussion <open-maps.lists.example.org>",
    "List-Post": `<mailto:${LIST.address}>`,
    "List-Unsubscribe": "<mailto:open-maps-leave@lists.example.org>, <https://lists.example.org/open-maps>",
  };
  return { ...letter, to: [LIST], ...(letter.from !== OWNER && { headers }) };
}

export function workMail(now: Date): Thread[] {
  return [
    thread(
      "Inbox",
      "Coastal path map: second proof",
      {
        from: HANNAH,
        cc: [PRIYA],
        hoursAgo: 75,
        text: "Hi Robin,\n\nThe trustees saw the second proof last night and loved it. Two requests before we print:\n\n1. Could the step-free sections stand out more?\n2. The ferry now leaves from the north slip.\n\nIs that possible without moving the print date?\n\nHannah\n\n-- \nHannah Okafor\nVisitor Services, Harbour Trust",
      },
      {
        from: OWNER,
        cc: [PRIYA],
        hoursAgo: 72,
        text: "Hi Hannah,\n\nBoth are quick. I'd draw step-free sections as a solid line and the rest dashed, which also survives a photocopier. Priya, can you move the ferry?\n\nRobin",
      },
      {
        from: PRIYA,
        cc: [HANNAH],
        hoursAgo: 50,
        text: "Ferry moved. While I was there I noticed that the scale bar still said 1:20,000, so that's fixed too.",
      },
      {
        from: HANNAH,
        cc: [PRIYA],
        hoursAgo: 0.6,
        unread: true,
        keywords: ["$flagged", "harbour trust"],
        text: "Solid and dashed works beautifully. The signed approval is attached, so please go ahead with 5,000 copies.\n\nCould you confirm the delivery date today?\n\nHannah",
        attachments: [
          {
            filename: "print-approval.pdf",
            content: pdf("Print approval", [
              "Coastal path map, third proof",
              "5,000 copies, A2 folded to A5",
              "Approved for the Harbour Trust by Hannah Okafor",
            ]),
          },
        ],
      },
    ),
    thread("Inbox", "Invitation: Studio planning", {
      from: PRIYA,
      to: [OWNER, TOMAS],
      hoursAgo: 3,
      unread: true,
      text: "An hour to decide what we take on next quarter. Bring one project you want and one you'd happily drop. I'll bring the cardamom buns.",
      icalEvent: { method: "REQUEST", content: invitation(now, PRIYA, "Studio planning", "The big table") },
    }),
    thread(
      "Inbox",
      "Survey results from the marsh",
      {
        from: TOMAS,
        hoursAgo: 29,
        keywords: ["harbour trust"],
        text: "Walked all twelve kilometres and only fell in once. The numbers are attached. The boardwalk has three steps halfway along, so we can't call it step-free.",
        attachments: [{ filename: "path-survey.csv", content: SURVEY }],
      },
      {
        from: OWNER,
        hoursAgo: 27,
        text: "Good catch, that would have been an awful thing to get wrong. Is there a way round the steps?",
      },
      { from: TOMAS, hoursAgo: 22, text: "Yes, along the sea wall. It adds 600 m and the view is better anyway." },
      {
        from: OWNER,
        hoursAgo: 2,
        keywords: ["$draft"],
        text: "Let's show the sea wall as the main route, then. For the legend I was thinking",
      },
    ),
    thread(
      "Projects/Harbour Trust",
      "Quote for a coastal path map",
      {
        from: HANNAH,
        hoursAgo: days(34),
        text: "Dear Robin,\n\nOur walkers' map is fifteen years old and shows a pier that has since fallen into the sea. Would Fernway quote for a new one?\n\nKind regards,\nHannah Okafor",
      },
      {
        from: OWNER,
        hoursAgo: days(33),
        text: "Dear Hannah,\n\nWe'd be delighted. Our quote is attached, and includes walking every metre ourselves.\n\nRobin Ashford\nFernway Maps",
        attachments: [
          {
            filename: "quote-0142.pdf",
            content: pdf("Fernway Maps: quote 0142", [
              "Field survey: GBP 1,200",
              "Cartography and three proofs: GBP 3,400",
              "Printing, 5,000 copies: GBP 950",
              "Total: GBP 5,550",
            ]),
          },
        ],
      },
      {
        from: HANNAH,
        hoursAgo: days(31),
        keywords: ["harbour trust"],
        text: "Approved. Please put purchase order HT-2291 on your invoices.",
      },
    ),
    thread(
      "Projects/City Museum",
      "Floor plan for the new wing",
      {
        from: { name: "Leo Marchetti", address: "leo@citymuseum.example" },
        hoursAgo: days(16),
        keywords: ["to do"],
        text: "Robin,\n\nVisitors keep ending up in the loading bay while looking for the dinosaurs. Can you help?\n\nLeo",
      },
      {
        from: OWNER,
        hoursAgo: days(15.8),
        text: "Almost certainly. May I spend a morning in the foyer, watching where people hesitate?",
      },
    ),
    thread("Archive", "Plotter is working again", {
      from: TOMAS,
      to: [OWNER, PRIYA],
      hoursAgo: days(19),
      text: "It was a paper clip. Please don't ask how long that took to find.",
    }),
    thread("Drafts", "Talk proposal: maps for people in a hurry", {
      from: OWNER,
      to: [{ name: "Wayfinding Forum", address: "talks@wayfinding.example" }],
      hoursAgo: days(4),
      keywords: ["$draft"],
      text: "Most people look at a map for less than ten seconds. This talk is about what to leave out.\n\nOutline:\n- the station test\n- three maps we got wrong",
    }),
    thread(
      "Lists/Open Maps",
      "[open-maps] Contour labels upside down after reprojection",
      post({
        from: INGRID,
        hoursAgo: days(6),
        text: "Since I switched to UTM zone 32, about half of my contour labels face downhill. The geometry looks the same. Has anyone seen this?",
      }),
      post({
        from: KWAME,
        hoursAgo: days(5.9),
        text: "Labels follow the direction of the line, and clipping can reverse it. Do the flipped ones all touch a tile edge?",
      }),
      post({
        from: OWNER,
        hoursAgo: days(5.7),
        text: "We had the same thing. Generating contours after reprojecting, instead of before, cured it:\n\n    gdalwarp -t_srs EPSG:25832 dem.tif utm.tif\n    gdal_contour -a height -i 10 utm.tif contours.gpkg",
      }),
      post({
        from: INGRID,
        hoursAgo: days(5),
        unread: true,
        text: "That did it. Thank you both, Norway is the right way up again.",
      }),
    ),
    thread(
      "Lists/Open Maps",
      "[open-maps] Mapping day: volunteers wanted",
      post({
        from: KWAME,
        hoursAgo: 41,
        unread: true,
        text: "We plan to map every dropped kerb in the town centre in one day. No experience is needed, and lunch is provided.\n\nSign up: https://lists.example.org/open-maps/mapping-day",
      }),
    ),
  ];
}
