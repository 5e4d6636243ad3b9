import type SMTPConnection from "nodemailer/lib/smtp-connection";
import type { SMTPConnectionCustomAuthHandlers } from "nodemailer/lib/smtp-connection";
import type { Login } from "../provider.ts";

/** nodemailer's own XOAUTH2 wants to refresh tokens itself, and it has no OAUTHBEARER. */
const BEARER = "BEARER";

export const TOKEN_LOGIN: SMTPConnectionCustomAuthHandlers = {
  [BEARER]: async ({ auth, authMethods, sendCommand }) => {
    const { user = "", pass: token } = auth.credentials;
    // Microsoft has only XOAUTH2. The other is RFC 7628 3.1, with the name escaped as in RFC 5801 4.
    const [mechanism, identity, giveUp] = authMethods.includes("XOAUTH2")
      ? ["XOAUTH2", `user=${user}`, ""]
      : ["OAUTHBEARER", `n,a=${user.replaceAll("=", "=3D").replaceAll(",", "=2C")},`, "AQ=="];
    // RFC 4954 4: an initial response must fit a command line, and Microsoft's tokens do not.
    let reply = await sendCommand(`AUTH ${mechanism}`);
    if (reply.status === 334)
      reply = await sendCommand(Buffer.from(`${identity}\x01auth=Bearer ${token}\x01\x01`).toString("base64"));
    // A further challenge describes the error, and the verdict follows once it is acknowledged.
    if (reply.status === 334) reply = await sendCommand(giveUp);
    if (reply.status !== 235) throw new Error("Invalid login");
  },
};

export function credentialsOf(login: Login): Parameters<SMTPConnection["login"]>[0] {
  const user = login.username;
  return "password" in login ? { user, pass: login.password } : { user, pass: login.accessToken, method: BEARER };
}
