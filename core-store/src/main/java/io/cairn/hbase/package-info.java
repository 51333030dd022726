/** HBase's directories: snapshots and bulk-load folders as sources, and output for its loader. */
@NullMarked
package io.cairn.hbase;

import org.jspecify.annotations.NullMarked;
