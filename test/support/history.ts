import { History } from "../../shared/history/history.ts";
import { Transaction } from "../../shared/history/transaction.ts";

export const newHistory = (): History => new History(new Transaction());
