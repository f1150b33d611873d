import { simulateEvent } from "@/lib/simulation/simulate-event";
import { type FileChoices, writeSimulatedEvent } from "@/lib/simulation/write-event";

export async function simulatedFiles(
  folder: string,
  buildingCount: number,
  choices: FileChoices & { seed?: number; surveyedShare?: number } = {},
) {
  const event = simulateEvent({ seed: 7, buildingCount, ...choices });
  return { event, ...(await writeSimulatedEvent(event, folder, choices)) };
}
