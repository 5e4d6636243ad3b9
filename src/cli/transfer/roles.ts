import type { Mailbox } from "../daemon/mailboxes.ts";

export type Role = NonNullable<Mailbox["role"]>;

/** What mail programs and providers call the standard folders. A folder that has to be made gets the first name. */
const NAMES: Record<Role, string> = {
  inbox:
    "Inbox|Posteingang|Boîte de réception|Bandeja de entrada|Posta in arrivo|Caixa de entrada|Postvak IN|Входящие|受信トレイ|收件箱",
  sent: "Sent|Sent Items|Sent Mail|Sent Messages|sent-mail|Gesendet|Gesendete Elemente|Gesendete Objekte|Envoyés|Éléments envoyés|Messages envoyés|Enviados|Elementos enviados|Itens enviados|Posta inviata|Verzonden|Verzonden items|Отправленные|送信済み|已发送",
  drafts: "Drafts|Draft|Entwürfe|Brouillons|Borradores|Bozze|Rascunhos|Concepten|Черновики|下書き|草稿箱",
  junk: "Junk|Spam|Junk Mail|Junk Email|Junk E-mail|Bulk Mail|Junk-E-Mail|Courrier indésirable|Correo no deseado|Posta indesiderata|Ongewenste e-mail|Спам|迷惑メール|垃圾邮件",
  trash:
    "Trash|Bin|Deleted|Deleted Items|Deleted Messages|Papierkorb|Gelöschte Elemente|Corbeille|Éléments supprimés|Papelera|Cestino|Lixeira|Prullenbak|Корзина|ゴミ箱|已删除",
  archive: "Archive|Archives|Archived|Archiv|Archivo|Archivio|Archief|Архив|アーカイブ",
};

export function roleOfName(name: string): { readonly role: Role; readonly usualName: string } | undefined {
  for (const [role, list] of Object.entries(NAMES)) {
    const [usualName = ""] = list.split("|");
    if (list.toLowerCase().split("|").includes(name.toLowerCase())) return { role: role as Role, usualName };
  }
  return undefined;
}
