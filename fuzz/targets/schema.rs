#![no_main]

quintet_fuzz::fuzz!(schema);
