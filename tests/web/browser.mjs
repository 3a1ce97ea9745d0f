// One tab of a headless Chromium that reaches only loopback, driven through its debugging pipe.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";

export async function openTab(chromium, folder, options) {
  const profile = mkdtempSync(join(folder, "profile-"));
  const browser = spawn(chromium, [
    "--headless", "--remote-debugging-pipe", `--user-data-dir=${profile}`, "--disable-gpu",
    "--no-sandbox", // which cannot start as root
    "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", ...options,
  ], { stdio: ["ignore", "ignore", "inherit", "pipe", "pipe"] });

  const waiting = [];
  const exceptions = [];
  let unread = "";
  browser.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const { id, method, params, result, error } of messages.map((m) => JSON.parse(m))) {
      if (method === "Runtime.exceptionThrown") exceptions.push(params.exceptionDetails);
      if (error) waiting[id].reject(new Error(error.message));
      else if (result) waiting[id].resolve(result);
    }
  });
  let sessionId;
  const send = (method, params) => new Promise((resolve, reject) => {
    const id = waiting.push({ resolve, reject }) - 1;
    browser.stdio[3].write(`${JSON.stringify({ id, sessionId, method, params })}\0`);
  });

  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  await send("Runtime.enable");
  return {
    send,
    // Calls a function in the page, as a user's click would. Fails if the page has ever thrown.
    async call(action, ...values) {
      const { result, exceptionDetails } = await send("Runtime.evaluate", {
        expression: `(${action})(...${JSON.stringify(values)})`,
        returnByValue: true,
        userGesture: true,
      });
      const failure = exceptionDetails ?? exceptions[0];
      if (failure) throw new Error(JSON.stringify(failure));
      return result.value;
    },
    async close() {
      send("Browser.close");
      await once(browser, "close");
      rmSync(profile, { recursive: true, maxRetries: 5 });
    },
  };
}
