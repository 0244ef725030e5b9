// A real reverse proxy in front of Harp.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";

import { LAN_NAME } from "./browsers.js";
import { expect } from "./fixtures.js";

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Real nginx at `url`, with the `location` block that the manual gives. Returns what stops it. */
export async function startNginx(url, server) {
  const { port, protocol, pathname } = new URL(url);
  const inFolder = (name) => join(server.folder, name);
  if (protocol === "https:") {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", inFolder("key.pem")];
    execFileSync("openssl", ["req", "-x509", ...key, "-subj", `/CN=${LAN_NAME}`, "-out", inFolder("cert.pem")], { stdio: "ignore" });
  }
  const [block] = /location \/harp \{[^}]*\}/.exec(readFileSync("docs/self-hosting.md", "utf8"));
  writeFileSync(
    inFolder("nginx.conf"),
    `
    daemon off; master_process off; pid nginx.pid; error_log stderr crit; events {}
    http {
      access_log off;
      ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
      server {
        listen 127.0.0.1:${port}${protocol === "https:" ? " ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem" : ""};
        ${block.replace("/harp", pathname).replace(":3000", `:${server.port}`)}
      }
    }`,
  );
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", server.folder, "-c", "nginx.conf", "-e", "stderr"], { env, stdio: ["ignore", "inherit", "inherit"] });
  const isUp = () =>
    new Promise((resolve) => {
      const socket = connect(Number(port), "127.0.0.1", () => resolve(Boolean(socket.end()))).on("error", () => resolve(false));
    });
  await expect.poll(isUp).toBe(true);
  return async () => nginx.kill() && once(nginx, "exit");
}
