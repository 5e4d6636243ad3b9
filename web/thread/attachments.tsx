import { useQuery } from "@tanstack/react-query";
import { Download, FileText } from "lucide-react";
import type { ReactNode } from "react";
import { byteSize } from "../../src/model/amounts.ts";
import type { Message } from "../triage/plan.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog, DialogActions, showDialog } from "../ui/dialog.tsx";
import { Empty, Loading } from "../ui/layout.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { toastError } from "../ui/toast.tsx";
import { type Attachment, download, readAttachment, useAttachment, useObjectUrl } from "./content.ts";

type Props = { message: Message; attachment: Attachment };

const IMAGE = /^image\/(png|jpeg|gif|webp|avif|bmp)$/;
const TEXT = /^(text\/|message\/rfc822|application\/json)/;
const MAX_THUMBNAIL_BYTES = 8 * 1024 * 1024;
const MAX_THUMBNAILS = 12;
const MAX_TEXT_BYTES = 256 * 1024;

/** Direction marks could make "gpj.exe" read as a picture. */
export function filenameOf({ filename, contentType }: Attachment): string {
  return (
    filename?.replace(/[\p{Cc}\p{Cf}]/gu, "_") || (contentType === "text/calendar" ? "invitation.ics" : "attachment")
  );
}

async function save({ message, attachment }: Props): Promise<void> {
  await readAttachment(message, attachment).then((blob) => download(blob, filenameOf(attachment)), toastError);
}

export function Attachments({
  message,
  attachments,
}: {
  message: Message;
  attachments: readonly Attachment[];
}): ReactNode {
  if (attachments.length === 0) return null;
  return (
    <ul className="attachments" aria-label="Attachments">
      {attachments.map((attachment, index) => (
        <Chip key={attachment.id} message={message} attachment={attachment} mayLoad={index < MAX_THUMBNAILS} />
      ))}
    </ul>
  );
}

function Chip({ mayLoad, ...props }: Props & { mayLoad: boolean }): ReactNode {
  const { message, attachment } = props;
  const hasThumbnail = mayLoad && IMAGE.test(attachment.contentType) && attachment.size <= MAX_THUMBNAIL_BYTES;
  const thumbnail = useObjectUrl(useAttachment(message, attachment, hasThumbnail).blob);
  const name = filenameOf(attachment);
  return (
    <li className="attachment">
      <button type="button" title={name} onClick={() => showDialog((close) => <Preview {...props} onClose={close} />)}>
        {hasThumbnail && thumbnail ? <img src={thumbnail} alt="" /> : <FileText />}
        <span className="grow">
          <span className="truncate">{name}</span>
          <small>{byteSize(attachment.size)}</small>
        </span>
      </button>
      <IconButton icon={Download} label={`Download ${name}`} onClick={() => save(props)} />
    </li>
  );
}

function Preview({ onClose, ...props }: Props & { onClose: () => void }): ReactNode {
  const { blob, error } = useAttachment(props.message, props.attachment);
  const url = useObjectUrl(blob);
  const name = filenameOf(props.attachment);
  return (
    <Dialog title={name} shape="wide" onClose={onClose}>
      <ErrorNotice error={error} />
      <div className="preview">
        {blob && url ? (
          <Content blob={blob} url={url} name={name} isText={TEXT.test(props.attachment.contentType)} />
        ) : (
          !error && <Loading />
        )}
      </div>
      <DialogActions>
        <Button variant="primary" icon={Download} onClick={() => save(props)}>
          Download
        </Button>
      </DialogActions>
    </Dialog>
  );
}

function Content({ blob, url, name, isText }: { blob: Blob; url: string; name: string; isText: boolean }): ReactNode {
  if (IMAGE.test(blob.type)) return <img src={url} alt={name} />;
  if (blob.type === "application/pdf" && navigator.pdfViewerEnabled)
    return <iframe src={`${url}#navpanes=0&view=FitH`} title={name} />;
  // biome-ignore lint/a11y/useMediaCaption: an attachment comes without captions
  if (/^(audio|video)\//.test(blob.type)) return <video src={url} controls />;
  if (isText) return <Text blob={blob} url={url} />;
  return <Empty icon={FileText} title="No preview for this kind of file" />;
}

function Text({ blob, url }: { blob: Blob; url: string }): ReactNode {
  const { data = "" } = useQuery({
    queryKey: ["text", url],
    queryFn: () => blob.slice(0, MAX_TEXT_BYTES).text(),
    gcTime: 0,
  });
  return <pre>{blob.size > MAX_TEXT_BYTES ? `${data}\n\n… Download the file for the rest.` : data}</pre>;
}
