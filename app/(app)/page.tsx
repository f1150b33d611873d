import { redirect } from "next/navigation";
import { hostServices } from "@/lib/server/http/host-services";
import { signedInUser } from "./signed-in-user";

/** On the day, the newest event is the one that everybody wants. */
export default async function Home(): Promise<never> {
  await signedInUser();
  const [newest] = await hostServices().events.list();
  redirect(newest ? `/events/${newest.id}` : "/events");
}
