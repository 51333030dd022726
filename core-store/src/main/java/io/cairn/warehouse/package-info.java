/** Tables, namespaces and snapshots by name, in one tree of folders. */
@NullMarked
package io.cairn.warehouse;

import org.jspecify.annotations.NullMarked;
