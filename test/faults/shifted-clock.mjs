// Preloaded into each of the daemon's threads: its wall clock is off by the milliseconds in the file CLOCK_SHIFT_FILE.
import { readFileSync } from "node:fs";

const realNow = Date.now;
Date.now = () => realNow() + Number(readFileSync(process.env.CLOCK_SHIFT_FILE, "utf8"));
