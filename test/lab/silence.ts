import { Socket } from "node:net";
import { onTestFinished, vi } from "vitest";

/**
 * For a daemon in this process. Gives a function that makes its connections to a port run into their limit on silence
 * now. One that has no such limit stays as it is.
 */
export function silenceLimits(): (port: number) => void {
  const spy = vi.spyOn(Socket.prototype, "setTimeout");
  onTestFinished(() => spy.mockRestore());
  return (port) => {
    for (const socket of new Set(spy.mock.contexts as Socket[]))
      if (socket.remotePort === port && socket.timeout && !socket.destroyed) socket.emit("timeout");
  };
}
