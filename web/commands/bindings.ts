import { useLayoutEffect, useRef } from "react";
import { toastError } from "../ui/toast.tsx";
import { COMMAND_IDS, COMMANDS, type CommandId } from "./table.ts";

/** A command without a function cannot be carried out just now. */
type Handlers = { readonly [Id in CommandId]?: (() => unknown) | false | undefined };

const SEQUENCE_MS = 1500;
const bound = new Set<{ current: Handlers }>();
const BY_KEYS = new Map(COMMAND_IDS.flatMap((id) => COMMANDS[id].keys.map((keys) => [keys, id] as const)));
const PREFIXES = new Set([...BY_KEYS.keys()].flatMap((keys) => keys.split(" ").slice(0, -1)));

/** Binds commands for as long as the component is shown. */
export function useCommands(handlers: Handlers): void {
  const latest = useRef(handlers);
  useLayoutEffect(() => {
    latest.current = handlers;
    bound.add(latest);
    return () => void bound.delete(latest);
  });
}

function handlerOf(id: CommandId): Handlers[CommandId] {
  return [...bound].map(({ current }) => current[id]).find(Boolean);
}

export function availableCommands(): CommandId[] {
  return COMMAND_IDS.filter(handlerOf);
}

export async function runCommand(id: CommandId): Promise<void> {
  const handler = handlerOf(id);
  try {
    if (handler) await handler();
  } catch (error) {
    toastError(error);
  }
}

let prefix: { key: string; at: number } | null = null;

/** The app's one key listener. A mail frame has a document of its own, and adds it there too. */
export function onKeyDown(event: KeyboardEvent): void {
  const { ctrlKey, metaKey, altKey, shiftKey, timeStamp, isComposing, defaultPrevented } = event;
  // A field that the browser fills in sends this event without a key.
  if (!event.key || event.key === "Shift" || isComposing || defaultPrevented) return;
  if (document.querySelector("dialog[open], :popover-open")) return;
  // Windows reports AltGr, which some layouts need for "#", as Ctrl and Alt.
  const isMod = metaKey || (ctrlKey && !altKey);
  if (!isMod && isForControl(event)) return;
  if (altKey && /^\w$/.test(event.key)) return;
  // Caps Lock must not change what a letter does.
  const key = event.key.replace(/^[a-z]$/i, (letter) => (shiftKey ? letter.toUpperCase() : letter.toLowerCase()));
  const before = prefix && timeStamp - prefix.at < SEQUENCE_MS ? `${prefix.key} ` : "";
  prefix = !isMod && !before && PREFIXES.has(key) ? { key, at: timeStamp } : null;
  const id = BY_KEYS.get(isMod ? `Mod+${key}` : before + key);
  if (!id || !handlerOf(id)) return;
  event.preventDefault();
  if (!event.repeat || id === "next" || id === "previous") void runCommand(id);
}

function isForControl({ key, target }: KeyboardEvent): boolean {
  const controls = "input:not([type=checkbox]), textarea, select, [contenteditable], [data-takes-keys]";
  return (target as Partial<Element>).closest?.(key === "Enter" ? `${controls}, a, button, summary` : controls) != null;
}

addEventListener("keydown", onKeyDown);
