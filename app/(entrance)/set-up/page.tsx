export { RedeemLink as default } from "@/components/accounts/RedeemLink";
