export { EventList as default } from "@/components/events/EventList";
