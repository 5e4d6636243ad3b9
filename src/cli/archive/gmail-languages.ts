export type SystemLabel =
  | "inbox"
  | "sent"
  | "drafts"
  | "spam"
  | "trash"
  | "archived"
  | "unread"
  | "opened"
  | "starred"
  | "important"
  | "category";

/** Takeout names system labels in the account's language. Each value is a pattern; English comes first. */
const NAMES: readonly Record<SystemLabel, string>[] = [
  {
    inbox: "inbox",
    sent: "sent",
    drafts: "drafts?",
    spam: "spam",
    trash: "trash|bin",
    archived: "archived",
    unread: "unread",
    opened: "opened",
    starred: "starred",
    important: "important",
    category: "category[ _](?:personal|social|promotions|updates|forums|purchases|travel|bills|finance)",
  },
  {
    inbox: "posteingang",
    sent: "gesendet",
    drafts: "entwürfe|entwurf",
    spam: "spam",
    trash: "papierkorb",
    archived: "archiviert",
    unread: "ungelesen",
    opened: "geöffnet",
    starred: "markiert",
    important: "wichtig",
    category: "kategorie[ _:].+",
  },
  {
    inbox: "boîte de réception",
    sent: "(?:messages )?envoyés?",
    drafts: "brouillons?",
    spam: "spam",
    trash: "corbeille",
    archived: "(?:messages )?archivés?",
    unread: "non lus?",
    opened: "ouverts?",
    starred: "favoris|(?:messages )?suivis",
    important: "importants?",
    category: "catégorie[\\s_:].+",
  },
  {
    inbox: "recibidos",
    sent: "enviados?",
    drafts: "borrador(?:es)?",
    spam: "spam",
    trash: "papelera",
    archived: "archivados?",
    unread: "no leídos?",
    opened: "abiertos?",
    starred: "destacados?",
    important: "importantes?",
    category: "categoría[ _:].+",
  },
  {
    inbox: "posta in arrivo",
    sent: "inviati|posta inviata",
    drafts: "bozze",
    spam: "spam",
    trash: "cestino",
    archived: "archiviat[io]",
    unread: "da leggere|non lett[io]",
    opened: "apert[io]",
    starred: "speciali",
    important: "important[ei]",
    category: "categoria[ _:].+",
  },
  {
    inbox: "caixa de entrada",
    sent: "enviad[oa]s?",
    drafts: "rascunhos?",
    spam: "spam",
    trash: "lixeira|lixo",
    archived: "arquivad[oa]s?",
    unread: "não lid[oa]s?",
    opened: "abert[oa]s?",
    starred: "com estrela",
    important: "importantes?",
    category: "categoria[ _:].+",
  },
  {
    inbox: "inbox|postvak in",
    sent: "verzonden",
    drafts: "concepten",
    spam: "spam",
    trash: "prullenbak",
    archived: "gearchiveerd",
    unread: "ongelezen",
    opened: "geopend",
    starred: "met ster",
    important: "belangrijk",
    category: "categorie[ _:].+",
  },
  {
    inbox: "входящие",
    sent: "отправленные",
    drafts: "черновики",
    spam: "спам",
    trash: "корзина",
    archived: "архивированные|в архиве",
    unread: "непрочитанные",
    opened: "открытые",
    starred: "помеченные",
    important: "важные",
    category: "категория[ _:].+",
  },
  {
    inbox: "受信トレイ",
    sent: "送信済み",
    drafts: "下書き",
    spam: "迷惑メール",
    trash: "ゴミ箱",
    archived: "アーカイブ済み",
    unread: "未読",
    opened: "開封済み",
    starred: "スター付き",
    important: "重要",
    category: "カテゴリ.+",
  },
];

const LANGUAGES = NAMES.map((names) =>
  Object.entries(names).map(([label, name]) => ({
    label: label as SystemLabel,
    pattern: new RegExp(`^(?:${name})$`, "i"),
  })),
);

/**
 * What each label means, or undefined for the user's own. Only the language that explains the most
 * labels applies, so that an English account's own label "Papierkorb" is not taken for its trash.
 */
export function systemLabels(labels: readonly string[]): (SystemLabel | undefined)[] {
  return LANGUAGES.map((language) =>
    labels.map((name) => language.find(({ pattern }) => pattern.test(name))?.label),
  ).reduce((best, next) => (next.filter(Boolean).length > best.filter(Boolean).length ? next : best));
}
