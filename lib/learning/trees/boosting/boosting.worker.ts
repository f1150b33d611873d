import { serve } from "@/lib/threads/crew";
import { boostingJob } from "./boosting-job";

serve(boostingJob);
