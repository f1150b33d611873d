import { serve } from "@/lib/threads/crew";
import { shakingJob } from "./shaking-job";

serve(shakingJob);
