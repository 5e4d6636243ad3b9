// What mail programs write around quoted and forwarded text, in the languages that they ship in.

function anyOf(alternatives: string): string {
  return `(?:${alternatives.replace(/\|\s+/g, "|")})`;
}

function headerLine(names: string): RegExp {
  return new RegExp(String.raw`^\*?${anyOf(names)} ?[:：]`, "iu");
}

function dashedLine(titles: string): RegExp {
  return new RegExp(`^-{2,} ?${anyOf(titles)}`, "iu");
}

export const REPLY_SUBJECT = /^(?:\[[^\]]*\] ?)?(?:re|aw|sv|antw|odp|res|r|ynt|отв|ответ|回复|答复|回覆|답장) ?[:：]/iu;
export const FORWARD_SUBJECT =
  /^(?:\[[^\]]*\] ?)?(?:fwd?|wg|tr|rv|enc|i|vb|vl|doorst|pd|ilt|пересл|转发|轉寄|転送|전달) ?[:：]/iu;

/** The verb of "On Monday, Ann wrote:". */
export const WROTE = new RegExp(
  anyOf(`wrote|writes|said|quoting|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti|napisał|pisze|
    napsal|írta|yazdı|έγραψε|писал|пишет|写道|寫道|書きました|のメッセージ|작성|كتب|đã viết|menulis`),
  "iu",
);
export const ATTRIBUTION_START = /^(?:on|am|le|el|em|il|op|den|på|w dniu|dne) /i;

export const ORIGINAL_MESSAGE = dashedLine(`original message|ursprüngliche nachricht|original-nachricht|
  message d['’]origine|mensaje original|mensagem original|messaggio originale|oorspronkelijk bericht|
  ursprungligt meddelande|oprindelig meddelelse|wiadomość oryginalna|исходное сообщение|原始邮件|邮件原件|元のメッセージ|원본 메시지`);

export const FORWARD_MARKS = [
  dashedLine(`forwarded (?:message|by)|weitergeleitete nachricht|message transféré|mensaje reenviado|
    mensagem (?:encaminhada|reencaminhada)|messaggio inoltrato|doorgestuurd bericht|vidarebefordrat meddelande|
    пересылаемое сообщение|перенаправленное сообщение|转发的?邮件|転送メッセージ|전달된 메시지`),
  headerLine(`begin forwarded message|anfang der weitergeleiteten nachricht|début du message (?:réexpédié|transféré)|
    inicio del mensaje reenviado|inizio messaggio inoltrato|begin doorgestuurd bericht`),
];

export const FROM_LINE = headerLine("from|von|de|da|van|från|fra|od|lähettäjä|от|发件人|寄件者|差出人|보낸 사람");
export const DATE_LINE = headerLine(`sent|date|gesendet|datum|envoyé|enviad[oa](?: el| em)?|fecha|data|inviato|
  verzonden|skickat|sendt|wysłano|lähetetty|отправлено|дата|发送时间|日期|寄件日期|送信日時|보낸 날짜`);
export const SUBJECT_LINE = headerLine(
  "subject|betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|aihe|тема|主题|主旨|件名|제목",
);

export const DEVICE_SIGNATURE = new RegExp(
  `^${anyOf(`sent from|sent with|get(?= outlook)|von meinem|envoyé (?:de|depuis)|enviado (?:desde|do)|inviato da|
    verstuurd vanaf|отправлено с`)} (?:my |mon |mi |meu |mijn )?${anyOf(`iphone|ipad|android|samsung|galaxy|
    blackberry|outlook for|mail for windows|yahoo mail|proton ?mail`)}`,
  "iu",
);
