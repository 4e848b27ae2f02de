"""Stage: weekly keyword counts for some methods, given with commas between them."""

from keyset.bulk.workers import all_cores, map_in_order
from keyset.trends.counting import Store, check_methods, count, count_jobs, merged_counts
from keyset.trends.settings import Counting, PostMethod
from keyset.trends.weeks import Survey
from stages import params
from stages.run import run
from stages.trends.paths import SURVEY, TRENDS


def count_weeks(methods: str, weights: str | None = None) -> None:
    """`weights` replaces the copy in the package, which the pipeline makes only later."""
    counting = params.section("trends_count", Counting).only(*methods.split(","))
    if weights:
        trained = {
            name: PostMethod(top=method.top, settings=method.settings | {"weights": weights})
            for name, method in counting.methods.items()
        }
        counting = counting.model_copy(update={"methods": trained})
    check_methods(counting)
    store = Store(TRENDS, counting)
    weeks = [week for week in Survey.model_validate_json(SURVEY.read_bytes()).weeks if week.shards]
    jobs = [job for week in weeks for job in count_jobs(store, week, counting.methods)]
    list(map_in_order(count, jobs, all_cores()))
    for week in weeks:
        for method in counting.methods:
            merged_counts(store, week, method)


if __name__ == "__main__":
    run(count_weeks)
