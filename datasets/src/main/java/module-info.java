/** Reads the files of a folder or an archive one by one. */
@SuppressWarnings({"module"})
module io.github.jlic.datasets {
    requires static transitive org.jspecify;
    requires org.apache.commons.compress;

    exports io.github.jlic.datasets to
            io.github.jlic.train;
}
