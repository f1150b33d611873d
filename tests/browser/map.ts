import type { Page } from "@playwright/test";

/** Waits until the map has drawn everything that it was given. */
export async function mapIsDrawn(page: Page) {
  await page.waitForFunction(() => {
    const map = document.querySelector("[data-testid=map]")?.map;
    return map?.getLayer("rupture") && !map.isMoving() && map.loaded() && map.areTilesLoaded();
  });
}

export async function lookAt(page: Page, center: [number, number], zoom: number) {
  await mapIsDrawn(page);
  await page.getByTestId("map").evaluate(
    (holder, camera) =>
      new Promise((resolve) => {
        holder.map.once("idle", () => resolve(null));
        holder.map.jumpTo(camera);
      }),
    { center, zoom },
  );
}

/** What a layer has on the screen, with each point's place in the page. */
export function drawn(page: Page, layer: string) {
  return page.getByTestId("map").evaluate((holder, id) => {
    const { map } = holder;
    const { left, top } = holder.getBoundingClientRect();
    return (map?.getLayer(id) ? map.queryRenderedFeatures({ layers: [id] }) : []).map(
      ({ id, properties, geometry }) => {
        const at = geometry.type === "Point" ? map.project(geometry.coordinates) : null;
        return { id, properties, x: left + at?.x, y: top + at?.y };
      },
    );
  }, layer);
}
