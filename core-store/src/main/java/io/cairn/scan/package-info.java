/** The merge of sorted cursors, and HBase's rules for versions, deletes and TTL. */
@NullMarked
package io.cairn.scan;

import org.jspecify.annotations.NullMarked;
