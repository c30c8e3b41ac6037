#![no_main]

quintet_fuzz::fuzz!(stats_shares);
