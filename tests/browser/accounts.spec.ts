import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { addUser, PASSWORD } from "../support/accounts";
import { simulatedFiles } from "../support/simulated";
import { expect, test } from "./fixtures";
import { mapIsDrawn } from "./map";

const PHONE = { viewport: { width: 390, height: 844 } };

async function expectUsable(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

test("an admin invites a colleague, who joins on a phone in Turkish, and is then removed", async ({ page, pageAs }) => {
  await page.goto("/admin?tab=invitations");
  await page.getByLabel("E-mail address").fill("colleague@example.org");
  await page.getByRole("button", { name: "Make invitation link" }).click();
  const link = await page.getByLabel("Invitation link for").inputValue();
  await expectUsable(page);

  const guest = await pageAs("signed-out", { ...PHONE, locale: "tr-TR" });
  await guest.goto(link);
  await guest.getByLabel("Adınız").fill("<b>Şef</b>");
  await guest.getByLabel("Yeni parola").fill(PASSWORD);
  await expectUsable(guest);
  await guest.getByRole("button", { name: "Hesabı oluştur" }).click();
  await guest.waitForURL(/\/events/);
  await guest.goto(link);
  await expect(guest.getByRole("heading")).toHaveText("Bu bağlantı artık çalışmıyor");
  await guest.goto("/admin");
  await expect(guest.getByText("yalnızca yöneticiler")).toBeVisible();
  await expect(guest.getByRole("link", { name: "Yönetim" })).toHaveCount(0);

  await page.getByRole("button", { name: "Users" }).click();
  const row = page.getByRole("listitem").filter({ hasText: "<b>Şef</b>" });
  await row.waitFor();
  await expectUsable(page);
  page.once("dialog", (dialog) => dialog.accept());
  await row.getByRole("button", { name: "Remove" }).click();
  await expect(row).toHaveCount(0);
  await guest.reload();
  await expect(guest).toHaveURL(/\/sign-in/);

  await page.getByRole("button", { name: "Audit log" }).click();
  await expect(page.getByRole("listitem").first()).toContainText(/Remove a user.*colleague@example\.org/);
  await expectUsable(page);
});

test("a viewer signs in by keyboard, returns to the page asked for, makes a token and signs out", async ({
  server,
  pageAs,
}) => {
  const { email } = await addUser(server.api, "viewer");
  const page = await pageAs("signed-out", PHONE);
  await page.goto("/events?from=mail#place");
  await expect(page.getByRole("button", { name: "Sign in" })).toBeEnabled();
  await page.getByLabel("E-mail address").fill(email);
  await page.keyboard.press("Tab");
  await page.keyboard.type("wrong\n");
  await expect(page.getByText("The e-mail address or the password is wrong.")).toBeVisible();
  await expectUsable(page);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/events?from=mail#place");
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.locator("main form")).toHaveCount(0);

  await page.goto("/sign-in?next=//elsewhere.invalid");
  await expect(page).toHaveURL(new RegExp(`^${server.url}/events`));

  await page.getByRole("link", { name: "Account" }).click();
  await page.getByLabel("What it is for").fill("Wall display");
  await page.getByRole("button", { name: "Make token" }).click();
  await expect(page.getByLabel("Token for Wall display")).toHaveValue(/^aftermap_/);
  await expectUsable(page);
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/sign-in");
});

test("a public map draws under the policy, sends no Referer, and runs no injected script", async ({
  server,
  scratch,
  pageAs,
}) => {
  const eventId = await server.api.loadSimulated(await simulatedFiles(scratch("policy"), 1000));
  const { path } = await server.api.call("POST", `/api/events/${eventId}/links`, { label: "Press" });
  const page = await pageAs("signed-out");
  const sent: Promise<Record<string, string>>[] = [];
  page.on("requestfinished", (request) => sent.push(request.allHeaders()));
  await page.goto(path);
  await mapIsDrawn(page);
  expect(sent.length).toBeGreaterThan(5);
  expect((await Promise.all(sent)).filter(({ referer }) => referer)).toEqual([]);

  // This page is not watched, since it breaks the policy on purpose.
  const unwatched = await page.context().newPage();
  await unwatched.goto("/sign-in");
  const blocked = await unwatched.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        Object.assign(window, { resolve });
        document.body.insertAdjacentHTML("beforeend", `<img src="data:," onerror="resolve('it ran')">`);
      }),
  );
  expect(blocked).toBe("script-src-attr");
});
