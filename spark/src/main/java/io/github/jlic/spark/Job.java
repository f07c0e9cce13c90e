package io.github.jlic.spark;

import io.github.jlic.batch.Errors;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SerializableConfiguration;

/** The driver's side of a job. The names of the files stay on the executors. */
record Job(JavaSparkContext spark, Task task, Work work, List<String> arguments) {
    /** A minute or so of work, which is what a lost executor or a slow last task costs. */
    private static final int FILES_PER_PARTITION = 200;

    private static final int LEAST_PARTITIONS_PER_CORE = 4;

    /** The driver keeps state for each. */
    private static final int MAX_PARTITIONS = 100_000;

    void run() throws IOException {
        long start = System.nanoTime();
        var shared = spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration()));
        Folder.Hadoop hadoop = () -> shared.value().value();
        Folder in = Folder.at(task.input, hadoop);
        Folder out = Folder.at(task.output, hadoop);
        if (!in.isFolder()) {
            throw new IOException(in + " is not a folder");
        } else if (in.holds(out)) {
            throw new IOException(out + " must lie outside " + in);
        }
        work.prepare(out);
        out.mirror("", in, "");
        Ledger ledger = new Ledger(out);
        ledger.begin(work.settings());

        var assignment = new Assignment(arguments, work.settings(), in, out);
        JavaRDD<String> files = list(in);
        Tally tally = files.mapToPair(assignment::keyedByOutput)
                .groupByKey(partitions(files.count()))
                .treeAggregate(new Tally(), assignment::process, Tally::add);

        ledger.list(tally.failures());
        tally.notes().forEach(Errors::print);
        System.out.printf(
                Locale.ROOT,
                "%s: %s; %.1f s%n",
                Errors.printable(out.toString()),
                tally,
                (System.nanoTime() - start) / 1e9);
        try {
            if (tally.foundNoInput()) {
                throw new IOException(in + " holds no files for this task");
            }
            work.finish(
                    in,
                    out,
                    () -> files.flatMapToPair(assignment::withOutputText).collectAsMap());
        } finally {
            ledger.tidy();
        }
    }

    /** Walks the tree a level at a time, with the folders of each level spread over the cluster. */
    private JavaRDD<String> list(Folder in) {
        JavaRDD<String> files = spark.emptyRDD();
        JavaRDD<String> folders = spark.parallelize(List.of(""), 1);
        for (long count = 1; count > 0; count = folders.count()) {
            // Unlike a repartition, this deals the same names to a task that runs again.
            JavaRDD<String> spread = folders.distinct((int) Math.min(count, partitions(count)));
            JavaRDD<String> entries = spread.flatMap(in::list).persist(StorageLevel.DISK_ONLY());
            files = files.union(entries.filter(name -> !name.endsWith("/")));
            folders = entries.filter(name -> name.endsWith("/"));
        }
        return files;
    }

    private int partitions(long names) {
        long least = (long) LEAST_PARTITIONS_PER_CORE * spark.defaultParallelism();
        return Math.clamp(Math.max(least, names / FILES_PER_PARTITION), 1, MAX_PARTITIONS);
    }
}
