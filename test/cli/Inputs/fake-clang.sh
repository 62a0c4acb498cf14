#!/bin/sh
# A clang 11 whose front end runs the shell command in FRONT_END.
case " $* " in
*" --version "*) echo "clang version 11.1.0" ;;
*" -### "*) echo " \"$0\" \"-cc1\"" ;;
*) eval "$FRONT_END" ;;
esac
