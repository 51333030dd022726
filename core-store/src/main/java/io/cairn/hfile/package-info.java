/** HBase's file format: a reader for HFile versions 2 and 3, and a writer for version 3. */
@NullMarked
package io.cairn.hfile;

import org.jspecify.annotations.NullMarked;
