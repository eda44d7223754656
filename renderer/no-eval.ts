import * as z from "zod";

// zod tries to compile each schema as it is defined, which the page's policy forbids. So this module loads first.
z.config({ jitless: true });
