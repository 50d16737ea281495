"""What a robot feels and why it acts, as data and as a web page. No ROS."""
