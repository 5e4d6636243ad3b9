import { days, type Thread, thread } from "./letter.ts";
import { OWNER } from "./people.ts";

const JUERGEN = { name: "Jürgen Weiß", address: "weiss@druckerei-weiss.example" };
const AMELIE = { name: "Amélie Lefèvre", address: "amelie@editions-boussole.example" };
const MISAKI = { name: "佐藤 美咲", address: "misaki.sato@chizu.example" };

export function internationalMail(): Thread[] {
  return [
    thread(
      "Inbox",
      "Papiermuster für die Küstenkarte",
      {
        from: JUERGEN,
        hoursAgo: days(3.1),
        text: "Guten Tag,\n\ndie Papiermuster sind unterwegs. Für eine Wanderkarte empfehle ich das wasserfeste Papier: Es übersteht Regen und häufiges Falten. Der Aufpreis beträgt 180 €.\n\nMit freundlichen Grüßen\nJürgen Weiß",
      },
      {
        from: OWNER,
        hoursAgo: days(2.9),
        text: "Vielen Dank, Herr Weiß! Wir nehmen das wasserfeste Papier.\n\nViele Grüße\nRobin Ashford",
      },
      {
        from: JUERGEN,
        hoursAgo: 9,
        unread: true,
        keywords: ["harbour trust"],
        text: "Sehr gern. Sobald die Freigabe vorliegt, können wir innerhalb von zehn Werktagen liefern.",
      },
    ),
    thread(
      "Inbox",
      "Votre carte dans notre prochain atlas",
      {
        from: AMELIE,
        hoursAgo: days(5.2),
        keywords: ["$flagged", "à relire"],
        text: "Bonjour Robin,\n\nNous préparons un atlas des îles oubliées et votre carte des marées a été notre coup de cœur. Accepteriez-vous qu’elle y figure en double page ?\n\nBien à vous,\nAmélie",
      },
      {
        from: OWNER,
        hoursAgo: days(5.05),
        text: "Bonjour Amélie,\n\nAvec grand plaisir ! Dans quel format souhaitez-vous recevoir le fichier ?\n\nRobin",
      },
    ),
    thread("Inbox", "¿Te animas a dar un taller en Cádiz?", {
      from: { name: "Lucía Muñoz", address: "lucia@escuela-diseno.example" },
      hoursAgo: 33,
      unread: true,
      text: "¡Hola, Robin!\n\nEstamos organizando unas jornadas de diseño y nos encantaría contar contigo para un taller de señalización. Serían dos mañanas, con unos veinte estudiantes. El viaje corre de nuestra cuenta.\n\nUn abrazo,\nLucía",
    }),
    thread("Inbox", "Старые карты из архива", {
      from: { name: "Ольга Соколова", address: "olga@arkhiv.example" },
      hoursAgo: days(7.4),
      text: "Здравствуйте, Робин!\n\nМы нашли морскую карту 1887 года, о которой вы спрашивали. Она хорошо сохранилась, на ней видны даже отметки глубин. Скан будет готов на следующей неделе.\n\nС уважением,\nОльга",
    }),
    thread(
      "Inbox",
      "東京での地図展について",
      {
        from: MISAKI,
        hoursAgo: days(10.3),
        text: "ロビン様\n\nいつもお世話になっております。東京で開催する地図展に、作品を三点お借りできないでしょうか。送料と保険料は当方で負担いたします。\n\nご検討のほど、よろしくお願いいたします。\n\n佐藤 美咲",
      },
      {
        from: OWNER,
        hoursAgo: days(10),
        text: "佐藤様\n\nお声がけいただき、ありがとうございます。喜んで参加いたします。\n\nロビン",
      },
    ),
    thread("Inbox", "地铁线路图的中文校对", {
      from: { name: "王晓明", address: "xiaoming@fanyi.example" },
      hoursAgo: days(12.2),
      text: "Robin，你好：\n\n线路图的中文站名已经校对完毕，只有两处需要修改。另外，建议把图例的字号调大一些，方便老年乘客阅读。\n\n祝好！\n王晓明",
    }),
    thread("Inbox", "서울 도보 여행 지도 문의", {
      from: { name: "김서연", address: "seoyeon@golmok.example" },
      hoursAgo: days(14.5),
      text: "안녕하세요, 로빈 님.\n\n서울의 오래된 골목을 소개하는 도보 여행 지도를 준비하고 있습니다. 함께 작업하실 수 있을까요? 가능한 일정을 알려 주시면 감사하겠습니다.\n\n김서연 드림",
    }),
    thread("Inbox", "خريطة المدينة القديمة", {
      from: { name: "ليلى حداد", address: "layla@turath.example" },
      hoursAgo: days(17.1),
      text: "مرحبًا روبن،\n\nوصلتنا نسخ الخريطة اليوم، وهي جميلة جدًا. أُعجب الزوار بوضوح أسماء الشوارع والأسواق. نودّ طباعة ألف نسخة إضافية قبل بداية الموسم.\n\nمع خالص التحية،\nليلى",
    }),
  ];
}
