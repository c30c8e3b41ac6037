#![no_main]

quintet_fuzz::fuzz!(plan);
