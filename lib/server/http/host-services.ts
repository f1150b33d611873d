import type { Services } from "../services";

// Next's bundles cannot share a module with the host, so the services cross over on the global object.
const shared = globalThis as { aftermapServices?: Services };

export function provideServices(services: Services): void {
  shared.aftermapServices = services;
}

export function hostServices(): Services {
  if (!shared.aftermapServices) throw new Error("The pages run only inside `aftermap serve`.");
  return shared.aftermapServices;
}
