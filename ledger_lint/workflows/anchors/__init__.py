"""Moving anchors after the manuscript was edited."""
