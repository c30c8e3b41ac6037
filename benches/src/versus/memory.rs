use std::fs;

use anyhow::{Context, Result};

pub(super) fn peak_bytes() -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status").context("peak memory needs Linux")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(peak.context("the kernel reports no peak memory")?.trim().parse::<u64>()? * 1024)
}
