"""Stage: score every week, and write the report twice: for git with few quotations, and in full beside the data."""

from keyset.errors import KeysetError
from keyset.storage import write_json
from keyset.trends.finishing import FinishJob, week_record
from keyset.trends.report.report import ReportSettings, metrics, write_report
from keyset.trends.settings import Counting
from keyset.trends.weeks import Survey
from stages import params
from stages.run import REPORTS, run
from stages.trends.paths import SURVEY, TRENDS
from stages.trends.store import StageStore


def report() -> None:
    settings = params.section("trends_report", ReportSettings)
    store = StageStore(TRENDS, params.section("trends_count", Counting))
    survey = Survey.model_validate_json(SURVEY.read_bytes())
    weeks = [week for week in survey.weeks if week.status == "ready"]
    if not weeks:
        raise KeysetError("No week is over and has both posts and searches. Check trends_split in params.yaml.")
    for method in store.counting.methods:
        if not store.week_counts(weeks[0], method).exists():
            raise KeysetError(f"No stage has counted {method}. Add it to trends_stages in params.yaml.")
    jobs = [FinishJob(store, week, survey.before(week), survey.aliases) for week in survey.weeks if week.shards]
    records, briefed = ([week_record(job) for job in jobs if job.scored == scored] for scored in (True, False))
    write_report(survey, records, REPORTS / "trends", settings, briefed)
    write_report(survey, records, TRENDS / "report", settings.model_copy(update={"quotations": None}), briefed)
    write_json(REPORTS / "trends-metrics.json", metrics(records, settings.development_weeks))


if __name__ == "__main__":
    run(report)
