"""Stage: weekly keyword counts for one method, or for a group that shares its work."""

from keyset.bulk.workers import all_cores, map_in_order
from keyset.trends.counting import check_methods, count, count_jobs, merged_counts
from keyset.trends.weeks import Survey
from stages.run import run
from stages.trends.paths import SURVEY, TRENDS
from stages.trends.store import StageStore, counting_of, counts_folder

_WORTH_WORKERS = 1000  # posts; each worker imports the libraries and loads the model again


def count_weeks(stage: str) -> None:
    counting = counting_of(stage)
    check_methods(counting)
    counts_folder(stage).mkdir(parents=True, exist_ok=True)  # it stays empty if params.yaml drops the method
    store = StageStore(TRENDS, counting)
    weeks = Survey.model_validate_json(SURVEY.read_bytes()).countable
    jobs = [job for week in weeks for job in count_jobs(store, week, counting.methods)]
    is_small = sum(week.posts for week in weeks) < _WORTH_WORKERS
    list(map_in_order(count, jobs, 1 if is_small else all_cores()))
    for week in weeks:
        for method in counting.methods:
            merged_counts(store, week, method)


if __name__ == "__main__":
    run(count_weeks)
