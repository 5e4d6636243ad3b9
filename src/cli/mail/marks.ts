/** The words for setting and clearing the standard flags. */
export const MARKS: Record<string, { add?: string[]; remove?: string[] }> = {
  read: { add: ["$seen"] },
  unread: { remove: ["$seen"] },
  flagged: { add: ["$flagged"] },
  unflagged: { remove: ["$flagged"] },
};
