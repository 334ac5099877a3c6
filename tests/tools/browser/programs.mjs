import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/**
 * Starts a server, and waits for a line of its output that matches `announcement`. Gives the child
 * and the match's first group, or rejects with an error that has the child's `exitCode`.
 */
export function startServer(command, args, announcement, options = {}) {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"], ...options });
  process.on("exit", () => child.kill());
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("exit", (exitCode) => {
      reject(Object.assign(new Error(`${command} ended with ${exitCode}`), { exitCode }));
    });
    createInterface({ input: child.stdout }).on("line", (line) => {
      const match = announcement.exec(line);
      if (match) resolve({ child, announced: match[1] });
    });
  });
}
