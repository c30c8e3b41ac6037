#![no_main]

quintet_fuzz::fuzz!(pasta);
