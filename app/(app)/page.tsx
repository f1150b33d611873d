import { redirect } from "next/navigation";
import { connection } from "next/server";
import { hostServices } from "@/lib/server/http/host-services";

/** On the day, the newest event is the one that everybody wants. */
export default async function Home(): Promise<never> {
  await connection();
  const [newest] = await hostServices().events.list();
  redirect(newest ? `/events/${newest.id}` : "/events");
}
