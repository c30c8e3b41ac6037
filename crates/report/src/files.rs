use crate::plots::plots;
use crate::report::Report;
use crate::sheets;
use crate::text::slug;

impl Report {
    /// The name and contents of `report.html`, of each table as CSV, and of each plot as SVG.
    ///
    /// An analysis's files start with its number, so no two names are alike on any file system.
    pub fn files(&self) -> Vec<(String, String)> {
        let analyses = &self.findings.analyses;
        let mut files = vec![
            ("report.html".into(), self.html()),
            ("rows.csv".into(), sheets::rows(&self.findings)),
        ];
        files.extend(sheets::absent(&self.findings).map(|it| ("not-shown.csv".into(), it)));
        let digits = analyses.len().to_string().len();
        for (at, finding) in analyses.iter().enumerate() {
            let name = |part: &str, extension: &str| {
                let words = [&format!("{:0digits$}", at + 1), &slug(&finding.name), part];
                let words: Vec<_> = words.into_iter().filter(|it| !it.is_empty()).collect();
                format!("{}.{extension}", words.join("-"))
            };
            files.extend(
                sheets::analysis(finding).into_iter().map(|(part, csv)| (name(part, "csv"), csv)),
            );
            files
                .extend(plots(finding).into_iter().map(|plot| (name(&plot.name, "svg"), plot.svg)));
        }
        files
    }
}
