/** HBase 1's own store file writer, in a JVM of its own. */
@NullMarked
package io.cairn.it.hbase1;

import org.jspecify.annotations.NullMarked;
