import { BlockList } from "node:net";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { returnPath } from "@/components/accounts/return-path";
import { strangerLimits } from "@/lib/server/accounts/guess-limits";
import { auditEntry } from "@/lib/server/http/audit-entry";
import { objectionTo } from "@/lib/server/http/guards";
import { clientAddress } from "@/lib/server/http/site";

describe("the way back after signing in", () => {
  test("keeps a path with its query", () => {
    expect(returnPath("/events/1?tab=data")).toBe("/events/1?tab=data");
  });

  test("never leaves the site", () => {
    const piece = fc.constantFrom(
      "/",
      "\\",
      ".",
      "..",
      "\t",
      "%2e",
      "@",
      "x.example",
      "https:",
      "javascript:",
      "blob:",
      "http://here.invalid",
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 7 }), (pieces) => {
        expect(new URL(returnPath(pieces.join("")), "https://ours.example").origin).toBe("https://ours.example");
      }),
      { numRuns: 5000 },
    );
  });
});

describe("a change", () => {
  const local = { host: "127.0.0.1" };
  const proxied = { ...local, publicUrl: new URL("https://ours.example") };
  test.each([
    [true, "a script", local, {}],
    [true, "our page", local, { origin: "http://localhost:3000" }],
    [true, "our page, which hides its origin", local, { origin: "null", "sec-fetch-site": "same-origin" }],
    [true, "our page, through a proxy that rewrites Host", proxied, { origin: "https://ours.example" }],
    [false, "a hidden origin that the browser does not vouch for", local, { origin: "null" }],
    [false, "a foreign sandbox", local, { origin: "null", "sec-fetch-site": "cross-site" }],
    [false, "another port", local, { origin: "http://localhost:4000" }],
    [false, "a sibling site", local, { "sec-fetch-site": "same-site" }],
    [false, "our name without HTTPS", proxied, { host: "ours.example", origin: "http://ours.example" }],
  ])("is admitted: %s, from %s", (isAdmitted, _, site, headers) => {
    const objection = objectionTo({ method: "POST", headers: { host: "localhost:3000", ...headers } }, site);
    expect(objection === null).toBe(isAdmitted);
  });
});

describe("a client's address", () => {
  const trustedProxies = new BlockList();
  trustedProxies.addSubnet("10.0.0.0", 8);
  test.each([
    ["192.0.2.1", "198.51.100.1", "192.0.2.1"],
    ["::ffff:10.0.0.1", "198.51.100.1, 192.0.2.1, 10.0.0.2", "192.0.2.1"],
    ["10.0.0.1", "192.0.2.1:51000", "192.0.2.1"],
    ["10.0.0.1", "[2001:db8::1]:51000", "2001:db8::1"],
    ["10.0.0.1", "unknown", "10.0.0.1"],
    ["10.0.0.1", undefined, "10.0.0.1"],
  ])("heard from %s as %s is %s", (remoteAddress, forwarded, address) => {
    const request = { socket: { remoteAddress }, headers: { "x-forwarded-for": forwarded } };
    expect(clientAddress(request, { host: "0.0.0.0", trustedProxies })).toBe(address);
  });

  test("shares its limits with the rest of its IPv6 network", () => {
    const limits = (address: string) => strangerLimits("a@example.org", address);
    expect(limits("2001:db8::1")).toEqual(limits("2001:db8:0:0:a:b:c:d"));
    expect(limits("2001:db8::1")).not.toEqual(limits("2001:db8:0:1::1"));
  });
});

test("a download by a public link is audited without its token", () => {
  const request = new Request("http://localhost/api/public/s%65cret/export");
  const response = new Response("", { headers: { "Content-Disposition": "attachment; filename*=UTF-8''a.csv" } });
  const trace = { params: { token: "secret" }, values: [] };
  expect(auditEntry({ summary: "Export", access: "link" }, request, response, trace)).toMatchObject({
    request: "GET /api/public/{token}/export",
    details: { file: "a.csv" },
  });
});
